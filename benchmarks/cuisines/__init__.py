"""Every target for cuisines and flavours: python -m benchmarks.cuisines DATA"""
