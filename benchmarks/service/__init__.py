"""Time the whole product: python -m benchmarks.service DATA WORK"""
