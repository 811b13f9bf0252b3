// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: FAIL : Node (value_q) Op (QuantizeLinear) [TypeInferenceError] output_dtype INT8 does not match y_zero_point type UINT8.
// input: dense<0> : tensor<i8>
// input: dense<0> : tensor<i64>
// why: QDQS8ToU8Transformer changes the zero point's type, but not the output_dtype that QDQPropagationTransformer gave the node.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i8>, %arg1: tensor<i64>) -> tensor<?xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<f32>
    %3 = "onnx.Unsqueeze"(%2, %arg1) : (tensor<f32>, tensor<i64>) -> tensor<?xf32>
    return %3 : tensor<?xf32>
  }
}
