late: 5
