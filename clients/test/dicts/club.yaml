exclude: english-common
