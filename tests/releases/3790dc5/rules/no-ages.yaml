extends: solution
ask_age: false
final_standings: 0
