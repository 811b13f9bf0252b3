// A sharding constraint changes no value.
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// expect: dense<[2, 4, 6, 8]> : tensor<4xi32>
sdy.mesh @mesh = <["x"=1]>
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %placed = sdy.sharding_constraint %x <@mesh, [{"x"}]> : tensor<4xi32>
  %r = stablehlo.add %placed, %x : tensor<4xi32>
  return %r : tensor<4xi32>
}
