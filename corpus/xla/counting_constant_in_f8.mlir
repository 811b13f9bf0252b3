// target: xla
// options: xla_backend_optimization_level=0,xla_cpu_use_fusion_emitters=false,xla_cpu_parallel_codegen_split_count=1
// versions: reproduces on jaxlib 0.10.2; unsupported on jaxlib 0.12.0.1, which lacks the option and is right without it
// verdict: crash
// why: A constant that counts becomes an iota, for which the loop emitter makes invalid LLVM IR in f8.
// report: https://github.com/openxla/xla/issues/17323
module {
  func.func @main() -> tensor<2xf8E5M2> {
    %0 = stablehlo.constant dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf8E5M2>
    return %0 : tensor<2xf8E5M2>
  }
}
