% Times Octave's magic(n) at the orders in the arguments.
for n = str2double(argv())'
  square = magic(n);
  sums = [sum(square, 1), sum(square, 2)', trace(square), trace(flipud(square))];
  assert(all(sums == n * (n^2 + 1) / 2) && isequal(sort(square(:))', 1:n^2));
  times = [];
  while numel(times) < 3 || sum(times) < 1
    clear square;
    start = tic;
    square = magic(n);
    times(end + 1) = toc(start);
  end
  printf("generate\tOctave\t64\t%d\t%.9f\n", n, min(times));
end
