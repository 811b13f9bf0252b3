// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x2x2xf32>
// input: dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>
// input: dense<1.0> : tensor<2xf32>
// expect: dense<[[[-1.3416355, -0.44721183], [0.44721183, 1.3416355]]]> : tensor<1x2x2xf32>
// observed: dense<[[[-0.99998, 0.99998], [-0.99998, 0.99998]]]> : tensor<1x2x2xf32>
// why: SkipLayerNormFusion normalises the last axis, whatever the op's axis is.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x2x2xf32>, %arg1: tensor<1x2x2xf32>, %arg2: tensor<2xf32>) -> tensor<1x2x2xf32> {
    %0 = "onnx.Add"(%arg0, %arg1) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %1 = "onnx.LayerNormalization"(%0, %arg2) <{axis = 0 : i64}> : (tensor<1x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
    return %1 : tensor<1x2x2xf32>
  }
}
