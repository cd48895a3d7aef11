from benchmarks.speed.parts import main

main()
