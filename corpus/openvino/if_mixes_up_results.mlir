// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<1> : tensor<i32>
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x5xi32>
// expect: dense<1> : tensor<i32>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<1> : tensor<i32>
// observed: dense<0> : tensor<1x5xi32>
// why: Where a branch holds a dead op, one result of an If gets the shape of the other.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<i32>, %arg2: tensor<1x1xi32>, %arg3: tensor<1x1xi32>, %arg4: tensor<i1>, %arg5: tensor<1x1xi32>, %arg6: tensor<?x?xi32>) -> (tensor<i32>, tensor<1x1xi32>) {
    %0 = "onnx.Sign"(%arg1) : (tensor<i32>) -> tensor<i32>
    %1:2 = "onnx.If"(%arg4) ({
      "onnx.Yield"(%arg3, %arg2) : (tensor<1x1xi32>, tensor<1x1xi32>) -> ()
    }, {
      %2 = "onnx.Mod"(%arg0, %0) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
      "onnx.Yield"(%arg6, %arg5) : (tensor<?x?xi32>, tensor<1x1xi32>) -> ()
    }) : (tensor<i1>) -> (tensor<?x?xi32>, tensor<1x1xi32>)
    return %0, %1#1 : tensor<i32>, tensor<1x1xi32>
  }
}
