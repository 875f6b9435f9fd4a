exec cherryo play --set spinner.dog.amount=3
