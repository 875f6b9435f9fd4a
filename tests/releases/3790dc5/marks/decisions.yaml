late: 5
students:
  1001: {by_hand: {style: 8}}
  1002: {by_hand: {style: 6.5}, comment: Long functions.}
  1003: {by_hand: {style: 7}}
  1004: {by_hand: {style: 2}}
  1005: {score: 12}
