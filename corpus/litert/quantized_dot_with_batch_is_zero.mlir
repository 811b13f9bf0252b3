// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x2xi8>
// input: dense<[[[0, 0], [0, -62]]]> : tensor<1x2x2xi8>
// expect: dense<[[[[-7, -7]]], [[[-7, -14]]]]> : tensor<2x1x1x2xi8>
// observed: dense<-7> : tensor<2x1x1x2xi8>
// why: A quantised dot_general whose batch dimension is not the first gives its zero point.
module {
  func.func @main(%arg0: tensor<1x1x1x2x!quant.uniform<i8:f32, 0.021695010364055634:-13>>, %arg1: tensor<1x2x2x!quant.uniform<i8<-127:127>:f32:2, {3.125000e-02,3.125000e-02}>>) -> tensor<2x1x1x2x!quant.uniform<i8:f32, 0.07518798857927322:-7>> {
    %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [3] x [1], contracting_dims = [0] x [0] : (tensor<1x1x1x2x!quant.uniform<i8:f32, 0.021695010364055634:-13>>, tensor<1x2x2x!quant.uniform<i8<-127:127>:f32:2, {3.125000e-02,3.125000e-02}>>) -> tensor<2x1x1x2x!quant.uniform<i8:f32, 0.07518798857927322:-7>>
    return %0 : tensor<2x1x1x2x!quant.uniform<i8:f32, 0.07518798857927322:-7>>
  }
}
