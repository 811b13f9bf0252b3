// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[1], [2], [3]]> : tensor<3x1xi32>
// input: dense<0> : tensor<1xi64>
// input: dense<1> : tensor<1xi64>
// input: dense<1> : tensor<1xi64>
// input: dense<2> : tensor<1xi64>
// input: dense<0> : tensor<1xi64>
// input: dense<2> : tensor<1xi64>
// expect: dense<[[1], [3]]> : tensor<2x1xi32>
// observed: dense<[[1], [2]]> : tensor<2x1xi32>
// why: EliminateSlice removes a slice whose step is not a constant.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3x1xi32>, %arg1: tensor<1xi64>, %arg2: tensor<1xi64>, %arg3: tensor<1xi64>, %arg4: tensor<1xi64>, %arg5: tensor<1xi64>, %arg6: tensor<1xi64>) -> tensor<?x?xi32> {
    %0 = "onnx.Slice"(%arg0, %arg1, %arg2, %arg3) : (tensor<3x1xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xi32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "onnx.Constant"() <{value = dense<9223372036854775807> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "onnx.NoValue"() : () -> none
    %4 = "onnx.Slice"(%0, %1, %2, %3, %arg4) : (tensor<?x?xi32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<?x?xi32>
    %5 = "onnx.Slice"(%4, %arg5, %arg6) : (tensor<?x?xi32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xi32>
    return %5 : tensor<?x?xi32>
  }
}
