// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[1.0, 2.0, 3.0]], [[4.0, 5.0, 6.0]]]> : tensor<2x1x3xf32>
// input: dense<0.0> : tensor<1x5xf32>
// input: dense<true> : tensor<i1>
// input: dense<3> : tensor<i64>
// input: dense<true> : tensor<i1>
// input: dense<-0.2740245> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<-1> : tensor<1xi64>
// input: dense<0> : tensor<1xi64>
// input: dense<-1> : tensor<1xi64>
// input: dense<[1, 5]> : tensor<2xi64>
// expect: dense<[[0.33560756, 0.0, -0.33560756, 0.33560756, 0.0]]> : tensor<1x5xf32>
// observed: dense<[[0.33558774, 0.0, -0.33558774, 0.33558774, 0.0]]> : tensor<1x5xf32>
// why: In a loop's body, InstanceNormalization is off by hundreds of roundings.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x1x3xf32>, %arg1: tensor<1x5xf32>, %arg2: tensor<i1>, %arg3: tensor<i64>, %arg4: tensor<i1>, %arg5: tensor<1xf32>, %arg6: tensor<1xf32>, %arg7: tensor<1xi64>, %arg8: tensor<1xi64>, %arg9: tensor<1xi64>, %arg10: tensor<2xi64>) -> tensor<?x?xf32> {
    %0 = "onnx.Loop"(%arg3, %arg4, %arg1) ({
    ^bb0(%arg11: tensor<i64>, %arg12: tensor<i1>, %arg13: tensor<1x5xf32>):
      %1 = "onnx.InstanceNormalization"(%arg0, %arg5, %arg6) : (tensor<2x1x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1x3xf32>
      %2 = "onnx.Reshape"(%1, %arg7) : (tensor<2x1x3xf32>, tensor<1xi64>) -> tensor<?xf32>
      %3 = "onnx.Slice"(%2, %arg8, %arg9) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
      %4 = "onnx.Reshape"(%3, %arg10) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
      "onnx.Yield"(%arg2, %4) : (tensor<i1>, tensor<?x?xf32>) -> ()
    }) : (tensor<i64>, tensor<i1>, tensor<1x5xf32>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }
}
