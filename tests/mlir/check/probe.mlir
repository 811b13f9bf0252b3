// input: dense<3> : tensor<i32>
// expect: dense<-3> : tensor<i32>
func.func @main(%a: tensor<i32>) -> tensor<i32> {
  %0 = interpreter.probe %a, probe_id = "p" : tensor<i32>
  %1 = stablehlo.negate %0 : tensor<i32>
  %2 = interpreter.probe %1, probe_id = "p" : tensor<i32>
  check.expect_serialized_eq %1, probe_id = "p", iter = 1 : tensor<i32>
  return %2 : tensor<i32>
}

// -----

// input: dense<3> : tensor<i32>
// error: is 3, but should be -3
func.func @main(%a: tensor<i32>) -> tensor<i32> {
  %0 = interpreter.probe %a, probe_id = "p" : tensor<i32>
  %1 = stablehlo.negate %0 : tensor<i32>
  %2 = interpreter.probe %1, probe_id = "p" : tensor<i32>
  check.expect_serialized_eq %1, probe_id = "p", iter = 0 : tensor<i32>
  return %2 : tensor<i32>
}

// -----

// input: dense<3> : tensor<i32>
// error: no such probe
func.func @main(%a: tensor<i32>) -> tensor<i32> {
  %0 = interpreter.probe %a, probe_id = "p" : tensor<i32>
  %1 = stablehlo.negate %0 : tensor<i32>
  %2 = interpreter.probe %1, probe_id = "p" : tensor<i32>
  check.expect_serialized_eq %1, probe_id = "p", iter = 2 : tensor<i32>
  return %2 : tensor<i32>
}
