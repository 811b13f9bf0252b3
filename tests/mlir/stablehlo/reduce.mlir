// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[5, 7, 9]> : tensor<3xi32>
// sharpness: 1
func.func @main(%a: tensor<2x3xi32>, %b: tensor<i32>) -> tensor<3xi32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// This init may be added any number of times.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<10> : tensor<i32>
// expect: dense<31> : tensor<i32>
// sharpness: 0
func.func @main(%a: tensor<2x3xi32>, %b: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// It may also be left out.
// input: dense<[2]> : tensor<1xi32>
// input: dense<9> : tensor<i32>
// expect: dense<9> : tensor<i32>
// observed: dense<2> : tensor<i32>
// verdict: inconclusive
func.func @main(%a: tensor<1xi32>, %b: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.maximum across dimensions = [0] : (tensor<1xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// input: dense<[2]> : tensor<1xi32>
// input: dense<9> : tensor<i32>
// observed: dense<10> : tensor<i32>
// verdict: miscompile
func.func @main(%a: tensor<1xi32>, %b: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.maximum across dimensions = [0] : (tensor<1xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// input: dense<> : tensor<0xi32>
// input: dense<9> : tensor<i32>
// expect: dense<9> : tensor<i32>
// sharpness: 1
func.func @main(%a: tensor<0xi32>, %b: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.minimum across dimensions = [0] : (tensor<0xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// input: dense<[1.0, 0x7FC00000, 3.0]> : tensor<3xf32>
// input: dense<0xFF800000> : tensor<f32>
// observed: dense<3.0> : tensor<f32>
// verdict: miscompile
func.func @main(%a: tensor<3xf32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.maximum across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// A body that is not associative depends on the tree.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<0> : tensor<i32>
// expect: dense<-100> : tensor<i32>
// sharpness: 0
func.func @main(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<i32> {
  %r = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.subtract %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// A clear winner wins in every tree,
// input: dense<[1.0, 5.0, 3.0]> : tensor<3xf32>
// expect: dense<1> : tensor<i32>
// sharpness: 1
func.func @main(%a: tensor<3xf32>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<3xi32>
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %v, %r = stablehlo.reduce(%a init: %low), (%i init: %zero) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%j: tensor<i32>, %k: tensor<i32>) {
    %more = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %best = stablehlo.select %more, %x, %y : tensor<i1>, tensor<f32>
    %at = stablehlo.select %more, %j, %k : tensor<i1>, tensor<i32>
    stablehlo.return %best, %at : tensor<f32>, tensor<i32>
  }
  return %r : tensor<i32>
}

// -----

// and a tie that the body does not break is open.
// input: dense<[5.0, 5.0, 3.0]> : tensor<3xf32>
// sharpness: 0
func.func @main(%a: tensor<3xf32>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<3xi32>
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %v, %r = stablehlo.reduce(%a init: %low), (%i init: %zero) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%j: tensor<i32>, %k: tensor<i32>) {
    %more = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %best = stablehlo.select %more, %x, %y : tensor<i1>, tensor<f32>
    %at = stablehlo.select %more, %j, %k : tensor<i1>, tensor<i32>
    stablehlo.return %best, %at : tensor<f32>, tensor<i32>
  }
  return %r : tensor<i32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[10, 30, 50, 70]> : tensor<4xi32>
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<4xi32> {
  %r = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 2>, padding = dense<[[2, 0]]> : tensor<1x2xi64>} : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[14, 32], [32, 77]]> : tensor<2x2xi32>
// sharpness: 1
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>) -> tensor<2x2xi32> {
  %r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [1] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[17, 29, 45]> : tensor<3xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>) -> tensor<3xi32> {
  %r = stablehlo.dot_general %a, %b, batching_dims = [1] x [1], contracting_dims = [0] x [0] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<100> : tensor<2xi8>
// input: dense<100> : tensor<2xi8>
// expect: dense<20000> : tensor<i32>
// sharpness: 1
func.func @main(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<i32> {
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xi8>, tensor<2xi8>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// Engines differ on a sum of products that does not fit.
// input: dense<100> : tensor<2xi8>
// input: dense<100> : tensor<2xi8>
// expect: dense<32> : tensor<i8>
// sharpness: 0
func.func @main(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<i8> {
  %r = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xi8>, tensor<2xi8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// Small whole numbers stay exact, however many there are.
// input: dense<3.0> : tensor<4096xf32>
// input: dense<5.0> : tensor<4096xf32>
// observed: dense<61440.004> : tensor<f32>
// verdict: miscompile
func.func @main(%a: tensor<4096xf32>, %b: tensor<4096xf32>) -> tensor<f32> {
  %r = stablehlo.dot %a, %b : (tensor<4096xf32>, tensor<4096xf32>) -> tensor<f32>
  return %r : tensor<f32>
}
