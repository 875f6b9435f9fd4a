format: 2
extends: assignment
description: Two teams of two. One full basket wins for both partners.

teams: [[1, 3], [2, 4]]
