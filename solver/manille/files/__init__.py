"""From bytes to records: text, tables, JSON, PBN and workbooks."""
