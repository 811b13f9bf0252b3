// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<(1.0, 0.0)> : tensor<1x2xcomplex<f32>>
// why: An FFT of a split operand is given a layout that its kernel does not take.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["y"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x2xcomplex<f32>>) -> tensor<1x3xf32> {
    %0 = stablehlo.fft %arg0, type = IRFFT, length = [3] : (tensor<1x2xcomplex<f32>>) -> tensor<1x3xf32>
    %1 = "sdy.sharding_constraint"(%0) <{sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}> : (tensor<1x3xf32>) -> tensor<1x3xf32>
    return %1 : tensor<1x3xf32>
  }
}
