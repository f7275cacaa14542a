"""Teaching PCA. Each folder holds one feature whole: its calculation, words, script and style."""
