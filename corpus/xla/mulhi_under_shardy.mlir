// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<i32>
// why: A module with a mesh cannot have a chlo.mulhi.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = chlo.mulhi %arg0, %arg0 : tensor<i32>, tensor<i32> -> tensor<i32>
    return %0 : tensor<i32>
  }
}
