"""Games solved exactly, stored as Parquet tables and checked against published figures."""
