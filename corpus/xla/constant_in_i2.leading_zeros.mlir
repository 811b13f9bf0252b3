// target: xla
// options: xla_backend_optimization_level=0,xla_cpu_parallel_codegen_split_count=1,xla_disable_hlo_passes=algsimp
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<0> : tensor<2xi2>
// observed: dense<-2> : tensor<2xi2>
// why: The leading zeros of a negative 2-bit constant are miscounted.
module {
  func.func @main() -> tensor<2xi2> {
    %0 = stablehlo.constant dense<-1> : tensor<2xi2>
    %1 = stablehlo.count_leading_zeros %0 : tensor<2xi2>
    return %1 : tensor<2xi2>
  }
}
