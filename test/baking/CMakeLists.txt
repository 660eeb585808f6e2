flinch_test(baking flinch::io flinch::crowd)
flinch_bake(test_baking files/knight.flinch.json)
flinch_bake(test_baking "files/2 odd names.flinch.json" NAMESPACE game::cast)
