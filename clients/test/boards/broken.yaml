grid: {rows: many, columns: 4}
