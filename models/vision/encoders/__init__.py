"""Pretrained encoders: int8 ONNX graphs for the CPU, half-precision PyTorch for a GPU."""
