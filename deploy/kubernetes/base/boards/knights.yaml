description: A 6x6 grid on which paths move as a knight does.
grid: {rows: 6, columns: 6, neighbors: knight}
