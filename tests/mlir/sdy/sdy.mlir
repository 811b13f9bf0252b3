// Shardings change no value.
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[1, 2]> : tensor<2xi32>
// has: mesh = #sdy.mesh<["x"=2]>
// has: sharding = #sdy.sharding<@mesh, [{"x", ?}]>
sdy.mesh @mesh = <["x"=2]> {stablehlo.mesh = {axes = [{name = "x", size = 2 : i64}]}}
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %b = sdy.sharding_constraint %a <@mesh, [{"x", ?}]> : tensor<2xi32>
  sdy.sharding_group %b group_id=0 : tensor<2xi32>
  %c = sdy.reshard %b <@mesh, [{}]> : tensor<2xi32>
  %d = stablehlo.custom_call @Sharding(%c) {mhlo.sharding = "{replicated}"} : (tensor<2xi32>) -> tensor<2xi32>
  return %d : tensor<2xi32>
}

// -----

// error: one entry for each dimension of tensor<2xi32>
sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %b = sdy.sharding_constraint %a <@mesh, [{"x"}, {}]> : tensor<2xi32>
  return %b : tensor<2xi32>
}

// -----

// An unknown call excuses no other result.
// input: dense<1> : tensor<i32>
// observed: dense<7> : tensor<i32>
// observed: dense<7> : tensor<i32>
// verdict: miscompile
func.func @main(%a: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %t = stablehlo.custom_call @mystery(%a) : (tensor<i32>) -> tuple<tensor<i32>, tensor<2xf32>>
  %r = stablehlo.get_tuple_element %t[0] : (tuple<tensor<i32>, tensor<2xf32>>) -> tensor<i32>
  return %r, %a : tensor<i32>, tensor<i32>
}

// -----

// error: expected '<'
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %b = sdy.sharding_constraint %a : tensor<2xi32>
  return %b : tensor<2xi32>
}
