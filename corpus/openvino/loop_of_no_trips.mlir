// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i64>
// input: dense<1> : tensor<i32>
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<i32>
// input: dense<false> : tensor<i1>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A loop that makes no trip does not give its initial value.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<i64>, %arg1: tensor<i32>, %arg2: tensor<i1>, %arg3: tensor<i32>, %arg4: tensor<i1>) -> tensor<i32> {
    %0 = "onnx.Loop"(%arg0, %arg4, %arg1) ({
    ^bb0(%arg5: tensor<i64>, %arg6: tensor<i1>, %arg7: tensor<i32>):
      "onnx.Yield"(%arg2, %arg3) : (tensor<i1>, tensor<i32>) -> ()
    }) : (tensor<i64>, tensor<i1>, tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
