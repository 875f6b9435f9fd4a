waive: [wording-row]
late: 5
students:
  1004: {score: 44.5, comment: Seen in the lab.}
  s3: {waive: [missing-face], late: 2}
