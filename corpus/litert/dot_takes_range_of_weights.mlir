// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[0, 0], [42, 0]]> : tensor<2x2xi8>
// input: dense<[[[0, 0], [98, 0]]]> : tensor<1x2x2xi8>
// expect: dense<-128> : tensor<1xi8>
// observed: dense<-127> : tensor<1xi8>
// why: After conversion, the result stops at -127, as the weights do, although its type has -128.
module {
  func.func @main(%arg0: tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.01737671159207821>>, %arg1: tensor<1x2x2x!quant.uniform<i8:f32, 0.02203909493982792:-10>>) -> tensor<1x!quant.uniform<i8:f32, 1.7061024904251099:-128>> {
    %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [2, 1] x [0, 1] : (tensor<1x2x2x!quant.uniform<i8:f32, 0.02203909493982792:-10>>, tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.01737671159207821>>) -> tensor<1x!quant.uniform<i8:f32, 1.7061024904251099:-128>>
    return %0 : tensor<1x!quant.uniform<i8:f32, 1.7061024904251099:-128>>
  }
}
