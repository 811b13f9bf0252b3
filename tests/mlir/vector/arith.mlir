// input: dense<[1, -2, 3]> : vector<3xi8>
// expect: dense<[2.0, 0.0, 6.0]> : vector<3xf32>
// has: arith.cmpi sgt, %arg0, %0 : vector<3xi8>
func.func @main(%x: vector<3xi8>) -> vector<3xf32> {
  %zero = arith.constant dense<0> : vector<3xi8>
  %positive = arith.cmpi sgt, %x, %zero : vector<3xi8>
  %twice = arith.addi %x, %x : vector<3xi8>
  %kept = arith.select %positive, %twice, %zero : vector<3xi1>, vector<3xi8>
  %real = arith.sitofp %kept : vector<3xi8> to vector<3xf32>
  %r = math.absf %real : vector<3xf32>
  return %r : vector<3xf32>
}

// -----
// A fold gives a vector, not a tensor.
// pipeline: canonicalize
// has: arith.constant dense<[4, 6]> : vector<2xi32>
func.func @main() -> vector<2xi32> {
  %a = arith.constant dense<[2, 3]> : vector<2xi32>
  %r = arith.addi %a, %a : vector<2xi32>
  return %r : vector<2xi32>
}

// -----
// error: must be a tensor, but is vector<2xi32>
func.func @main(%x: vector<2xi32>, %i: index) -> i32 {
  %r = tensor.extract %x[%i] : vector<2xi32>
  return %r : i32
}

// -----
// error: vector<2xi32>
func.func @main(%x: vector<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "arith.addi"(%x, %y) : (vector<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
