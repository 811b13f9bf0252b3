// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x3xf32>
// input: dense<2.0> : tensor<f32>
// expect: dense<1.0> : tensor<1x1xf32>
// expect: dense<0.0> : tensor<1x1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// why: A result that the model never quantises is quantised, since its value also feeds a QuantizeLinear.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<1x3xf32>, %arg1: tensor<f32>) -> (tensor<1x1xf32>, tensor<1x1xf32>) {
    %0:3 = "onnx.Split"(%arg0) <{axis = 1 : i64}> : (tensor<1x3xf32>) -> (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>)
    %1 = "onnx.Transpose"(%0#0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.QuantizeLinear"(%1, %arg1) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xui8>
    %3 = "onnx.DequantizeLinear"(%2, %arg1) : (tensor<1x1xui8>, tensor<f32>) -> tensor<1x1xf32>
    return %0#0, %3 : tensor<1x1xf32>, tensor<1x1xf32>
  }
}
