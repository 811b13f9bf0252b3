// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<-1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// expect: dense<1> : tensor<ui4>
// observed: dense<0> : tensor<ui4>
// why: ReluQuantRewrite removes the Relu although the zero point is not the lowest value.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<ui4> {
    %0 = "onnx.Relu"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<ui4>}> : () -> tensor<ui4>
    %2 = "onnx.QuantizeLinear"(%0, %arg1, %1) : (tensor<f32>, tensor<f32>, tensor<ui4>) -> tensor<ui4>
    return %2 : tensor<ui4>
  }
}
