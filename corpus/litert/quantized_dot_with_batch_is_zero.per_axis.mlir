// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x2xi8>
// input: dense<1> : tensor<2x1x2xi8>
// expect: dense<-127> : tensor<1x1x1x2xi8>
// observed: dense<-128> : tensor<1x1x1x2xi8>
// why: A quantised dot_general whose batch dimension is not the first gives its zero point.
module {
  func.func @main(%arg0: tensor<1x1x1x2x!quant.uniform<i8:f32, 0.029322529211640358:-128>>, %arg1: tensor<2x1x2x!quant.uniform<i8<-127:127>:f32:2, {1.562500e-02,1.562500e-02}>>) -> tensor<1x1x1x2x!quant.uniform<i8:f32, 0.07943253964185715:-128>> {
    %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [1] x [1], contracting_dims = [3] x [0] : (tensor<1x1x1x2x!quant.uniform<i8:f32, 0.029322529211640358:-128>>, tensor<2x1x2x!quant.uniform<i8<-127:127>:f32:2, {1.562500e-02,1.562500e-02}>>) -> tensor<1x1x1x2x!quant.uniform<i8:f32, 0.07943253964185715:-128>>
    return %0 : tensor<1x1x1x2x!quant.uniform<i8:f32, 0.07943253964185715:-128>>
  }
}
