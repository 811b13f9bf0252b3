// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<1.0> : tensor<f32>
// expect: dense<0.5> : tensor<2xf32>
// expect: dense<0> : tensor<2xui8>
// observed: dense<0.0> : tensor<2xf32>
// observed: dense<0> : tensor<2xui8>
// why: A result that the model never quantises is quantised, since its value also feeds a QuantizeLinear.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xf32>, %arg2: tensor<f32>) -> (tensor<2xf32>, tensor<2xui8>) {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) <{axis = 0 : i64}> : (tensor<2xi32>, tensor<2xf32>) -> tensor<2xf32>
    %1 = "onnx.Softmax"(%0) : (tensor<2xf32>) -> tensor<2xf32>
    %2 = "onnx.Transpose"(%1) : (tensor<2xf32>) -> tensor<2xf32>
    %3 = "onnx.QuantizeLinear"(%2, %arg2) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
    return %1, %3 : tensor<2xf32>, tensor<2xui8>
  }
}
