// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<[10, 20]> : tensor<2xi32>
// expect: dense<[[10, 20], [11, 22], [14, 26]]> : tensor<3x2xi32>
// expect: dense<[19, 32]> : tensor<2xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2xi32>) {
  %r:2 = chlo.scan(%a) inits (%b) dimension=0 {
  ^bb0(%x: tensor<2xi32>, %carry: tensor<2xi32>):
    %next = stablehlo.add %x, %carry : tensor<2xi32>
    stablehlo.return %carry, %next : tensor<2xi32>, tensor<2xi32>
  } : (tensor<3x2xi32>, tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<3x2xi32>, tensor<2xi32>
}

// -----

// input: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// input: dense<0> : tensor<3xi32>
// expect: dense<[[2, 0], [4, 0], [6, 0]]> : tensor<3x2xi32>
// expect: dense<[3, 7, 11]> : tensor<3xi32>
func.func @main(%a: tensor<3x2xi32>, %b: tensor<3xi32>) -> (tensor<3x2xi32>, tensor<3xi32>) {
  %r:2 = chlo.scan(%a) inits (%b) dimension=1 attributes {is_reverse = true} {
  ^bb0(%x: tensor<3xi32>, %carry: tensor<3xi32>):
    %next = stablehlo.add %x, %carry : tensor<3xi32>
    stablehlo.return %carry, %next : tensor<3xi32>, tensor<3xi32>
  } : (tensor<3x2xi32>, tensor<3xi32>) -> (tensor<3x2xi32>, tensor<3xi32>)
  return %r#0, %r#1 : tensor<3x2xi32>, tensor<3xi32>
}

// -----

// error: out of bounds
func.func @main(%a: tensor<3x2xi32>, %b: tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2xi32>) {
  %r:2 = chlo.scan(%a) inits (%b) dimension=2 {
  ^bb0(%x: tensor<2xi32>, %carry: tensor<2xi32>):
    %next = stablehlo.add %x, %carry : tensor<2xi32>
    stablehlo.return %carry, %next : tensor<2xi32>, tensor<2xi32>
  } : (tensor<3x2xi32>, tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<3x2xi32>, tensor<2xi32>
}
