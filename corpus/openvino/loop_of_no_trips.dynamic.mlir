// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<false> : tensor<1xi1>
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<1xi1>
// input: dense<0> : tensor<i64>
// input: dense<false> : tensor<i1>
// expect: dense<false> : tensor<1xi1>
// observed: dense<> : tensor<0xi1>
// why: A loop that makes no trip does not give its initial value.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<1xi1>, %arg1: tensor<1xi32>, %arg2: tensor<i1>, %arg3: tensor<1xi32>, %arg4: tensor<1xi1>, %arg5: tensor<i64>, %arg6: tensor<i1>) -> tensor<1xi1> {
    %0:2 = "onnx.Loop"(%arg5, %arg6, %arg0, %arg1) ({
    ^bb0(%arg7: tensor<i64>, %arg8: tensor<i1>, %arg9: tensor<1xi1>, %arg10: tensor<1xi32>):
      "onnx.Yield"(%arg2, %arg4, %arg3) : (tensor<i1>, tensor<1xi1>, tensor<1xi32>) -> ()
    }) : (tensor<i64>, tensor<i1>, tensor<1xi1>, tensor<1xi32>) -> (tensor<1xi1>, tensor<1xi32>)
    return %0#0 : tensor<1xi1>
  }
}
