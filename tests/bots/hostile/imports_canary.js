require("@CANARY@");
