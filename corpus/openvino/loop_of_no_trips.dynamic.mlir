// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<i64>
// input: dense<false> : tensor<i1>
// expect: dense<0> : tensor<1xi32>
// observed: dense<> : tensor<0xi32>
// why: A loop that makes no trip does not give its initial value.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<i1>, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>, %arg4: tensor<i64>, %arg5: tensor<i1>) -> tensor<1xi32> {
    %0:2 = "onnx.Loop"(%arg4, %arg5, %arg0, %arg0) ({
    ^bb0(%arg6: tensor<i64>, %arg7: tensor<i1>, %arg8: tensor<1xi32>, %arg9: tensor<1xi32>):
      "onnx.Yield"(%arg1, %arg3, %arg2) : (tensor<i1>, tensor<1xi32>, tensor<1xi32>) -> ()
    }) : (tensor<i64>, tensor<i1>, tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>)
    return %0#0 : tensor<1xi32>
  }
}
