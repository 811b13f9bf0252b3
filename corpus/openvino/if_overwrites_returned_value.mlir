// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<true> : tensor<i1>
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<2xi64>
// input: dense<1> : tensor<1x1xi32>
// expect: dense<1> : tensor<1x1xi32>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<1> : tensor<1x1xi32>
// observed: dense<1> : tensor<1x1xi32>
// why: An If whose other branch reshapes a value gives that value, though the branch is not taken.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<1x1xi32>, %arg2: tensor<2xi64>, %arg3: tensor<1x1xi32>) -> (tensor<1x1xi32>, tensor<?x?xi32>) {
    %0 = "onnx.Abs"(%arg3) : (tensor<1x1xi32>) -> tensor<1x1xi32>
    %1 = "onnx.If"(%arg0) ({
      %2 = "onnx.MatMul"(%0, %arg1) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
      "onnx.Yield"(%2) : (tensor<1x1xi32>) -> ()
    }, {
      %3 = "onnx.Reshape"(%0, %arg2) : (tensor<1x1xi32>, tensor<2xi64>) -> tensor<?x?xi32>
      "onnx.Yield"(%3) : (tensor<?x?xi32>) -> ()
    }) : (tensor<i1>) -> tensor<?x?xi32>
    return %0, %1 : tensor<1x1xi32>, tensor<?x?xi32>
  }
}
