// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<> : tensor<1x1x0x1xf32>
// reason: FAIL : Non-zero status code returned while running AveragePool node. Name:'AveragePool3' Status Message: pool_attributes.h:124 onnxruntime::TensorShapeVector onnxruntime::PoolAttributes::SetOutputSize(const onnxruntime::TensorShape&, int64_t, onnxruntime::TensorShapeVector*, bool) const input_shape.Size() > 0 || input_shape[0] == 0 was false. Invalid input shape. Only N can be zero. Got:{1,1,0,1} 
// why: Pad_Fusion folds the padding into a pool, which then refuses its empty input.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x1x0x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<[0, 0, 1, 1, 0, 0, 1, 1]> : tensor<8xi64>}> : () -> tensor<8xi64>
    %1 = "onnx.Pad"(%arg0, %0) : (tensor<1x1x0x1xf32>, tensor<8xi64>) -> tensor<1x1x2x3xf32>
    %2 = "onnx.AveragePool"(%1) <{kernel_shape = array<i64: 2, 3>}> : (tensor<1x1x2x3xf32>) -> tensor<1x1x1x1xf32>
    return %2 : tensor<1x1x1x1xf32>
  }
}
