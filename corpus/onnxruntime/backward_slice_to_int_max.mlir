// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<-1> : tensor<1xi64>
// input: dense<> : tensor<1x0xi32>
// input: dense<0> : tensor<1xi64>
// input: dense<9223372036854775807> : tensor<1xi64>
// expect: dense<> : tensor<0x0xi32>
// observed: dense<> : tensor<1x0xi32>
// why: An end of INT64_MAX is clamped to the last element, so a backward slice is empty. The kernel takes it for the start of the axis.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1xi64>, %arg1: tensor<1x0xi32>, %arg2: tensor<1xi64>, %arg3: tensor<1xi64>) -> tensor<?x0xi32> {
    %0 = "onnx.NoValue"() : () -> none
    %1 = "onnx.Slice"(%arg1, %arg2, %arg3, %0, %arg0) : (tensor<1x0xi32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<?x0xi32>
    return %1 : tensor<?x0xi32>
  }
}
