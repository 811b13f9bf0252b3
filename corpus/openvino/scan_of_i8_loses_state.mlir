// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2xi8>
// input: dense<1> : tensor<i8>
// expect: dense<1> : tensor<i8>
// observed: dense<0> : tensor<i8>
// why: A Scan of i8 that subtracts zero from its state gives zero.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<2xi8>, %arg1: tensor<i8>) -> tensor<i8> {
    %0 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64}> ({
    ^bb0(%arg2: tensor<i8>, %arg3: tensor<i8>):
      %1 = "onnx.Sub"(%arg2, %arg3) : (tensor<i8>, tensor<i8>) -> tensor<i8>
      "onnx.Yield"(%1) : (tensor<i8>) -> ()
    }) : (tensor<i8>, tensor<2xi8>) -> tensor<i8>
    return %0 : tensor<i8>
  }
}
