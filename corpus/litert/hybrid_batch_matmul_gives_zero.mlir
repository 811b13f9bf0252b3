// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<1x1xi8>
// input: dense<1.0> : tensor<1x1xf32>
// expect: dense<0.019769602> : tensor<1x1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// why: XNNPACK gives zeros for a product of floats with quantised weights that are not constant.
module {
  func.func @main(%arg0: tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.01976960152387619>>, %arg1: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "tfl.batch_matmul"(%arg1, %arg0) : (tensor<1x1xf32>, tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.01976960152387619>>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
