"""Builds delimited text and workbooks in memory."""

import csv
import io

import openpyxl


def format_delimited(rows, separator=",", line_ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().replace("\r\n", line_ending)


def build_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def serialize_workbook(book):
    book.save(content := io.BytesIO())
    return content.getvalue()
