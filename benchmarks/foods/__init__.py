"""How well Larder reads ingredient lines: python -m benchmarks.foods DATA"""
