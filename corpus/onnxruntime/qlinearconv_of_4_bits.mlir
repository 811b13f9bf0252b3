// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: INVALID_GRAPH : This is an invalid model. Type Error: Type 'tensor(int4)' of input parameter (value) of operator (QLinearConv) in node (Conv4) is invalid.
// input: dense<0> : tensor<1x1x1xi4>
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i4>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// why: QDQSelectorActionTransformer makes a QLinearConv of types that it does not have.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1xi4>, %arg1: tensor<1x1x1xi32>, %arg2: tensor<f32>, %arg3: tensor<i4>, %arg4: tensor<f32>, %arg5: tensor<f32>) -> tensor<1x1x1xi4> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg4) : (tensor<1x1x1xi4>, tensor<f32>) -> tensor<1x1x1xf32>
    %1 = "onnx.DequantizeLinear"(%arg1, %arg5) : (tensor<1x1x1xi32>, tensor<f32>) -> tensor<1x1x1xf32>
    %2 = "onnx.Conv"(%0, %1) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %3 = "onnx.QuantizeLinear"(%2, %arg2, %arg3) : (tensor<1x1x1xf32>, tensor<f32>, tensor<i4>) -> tensor<1x1x1xi4>
    return %3 : tensor<1x1x1xi4>
  }
}
