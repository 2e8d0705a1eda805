"""Every difficulty and menu target: python -m benchmarks.difficulty DATA"""
