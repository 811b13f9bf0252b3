// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1xf16>
// input: dense<0.0> : tensor<f16>
// input: dense<0.0> : tensor<1x1xf16>
// why: Once its indices are folded, an f16 ScatterND is no longer computed in f32, and its kernel refuses to add.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1xf16>, %arg1: tensor<f16>, %arg2: tensor<1x1xf16>) -> tensor<1x1xf16> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
    %1 = "onnx.Constant"() <{value = dense<2> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "onnx.Expand"(%0, %1) : (tensor<i64>, tensor<1xi64>) -> tensor<2xi64>
    %3 = "onnx.ScatterND"(%arg0, %2, %arg1) <{reduction = "add"}> : (tensor<1x1xf16>, tensor<2xi64>, tensor<f16>) -> tensor<1x1xf16>
    return %arg2 : tensor<1x1xf16>
  }
}
