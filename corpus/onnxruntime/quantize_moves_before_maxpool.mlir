// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[[[1.0, 2.0, 3.0, 4.0]]]]> : tensor<1x1x1x4xf32>
// expect: dense<[[[[184, 255, 255]]]]> : tensor<1x1x1x3xui8>
// expect: dense<[[[[1, 2, 3]]]]> : tensor<1x1x1x3xi64>
// observed: dense<[[[[184, 255, 255]]]]> : tensor<1x1x1x3xui8>
// observed: dense<[[[[1, 2, 2]]]]> : tensor<1x1x1x3xi64>
// why: QDQPropagationTransformer quantises the input, and the indices are then those of the saturated values.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x1x4xf32>) -> (tensor<1x1x1x3xui8>, tensor<1x1x1x3xi64>) {
    %0:2 = "onnx.MaxPool"(%arg0) <{kernel_shape = array<i64: 1, 2>}> : (tensor<1x1x1x4xf32>) -> (tensor<1x1x1x3xf32>, tensor<1x1x1x3xi64>)
    %1 = "onnx.Constant"() <{value = dense<0.010882924> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.QuantizeLinear"(%0#0, %1) : (tensor<1x1x1x3xf32>, tensor<f32>) -> tensor<1x1x1x3xui8>
    return %2, %0#1 : tensor<1x1x1x3xui8>, tensor<1x1x1x3xi64>
  }
}
