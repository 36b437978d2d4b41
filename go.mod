module github.com/podsim/podsim

go 1.26
