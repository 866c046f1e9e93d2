"""Writes simplified.txt from OpenCC (pip install OpenCC): each traditional character, then its simplified form."""

import opencc

convert = opencc.OpenCC("t2s").convert
pairs = [c + convert(c) for c in map(chr, range(0x4E00, 0xA000)) if convert(c) != c and len(convert(c)) == 1]
with open("simplified.txt", "w", encoding="utf-8") as file:
    file.writelines("".join(pairs[i : i + 50]) + "\n" for i in range(0, len(pairs), 50))
