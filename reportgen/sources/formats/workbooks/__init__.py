"""What calamine does not tell of a workbook's cells, found in the file before calamine opens it.

It reads an error or a formula without a result as empty, and gives no formats. It also unpacks a
sheet into a full rectangle, which must therefore be measured first.
"""
