# English. The shipped boards have English dice and letter values, so they keep them.
dice: shipped
offensive: english-offensive
