"""The daily job: saved searches, the tenders they follow, the workbook and the messages."""
