description: A 4x4 grid on which paths move as a knight does.
grid: {rows: 4, columns: 4, neighbors: knight}
